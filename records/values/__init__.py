"""The kinds of value that a record holds, and the forms that are made of them."""
