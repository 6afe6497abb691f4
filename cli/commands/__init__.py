"""A file for each command: it reads its flags, asks the library, and shows the answer."""
