"""The life of a translation, from its arrival in the inbox. It follows its original throughout."""
