"""What each release left behind, in a folder of its own that is never changed afterwards."""
