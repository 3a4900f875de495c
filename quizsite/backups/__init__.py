"""One file that holds the database and the uploads, whichever engine and storage they are in."""
