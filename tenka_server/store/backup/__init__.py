"""A whole store in one file, and back. It uses only the store's interface, so it also moves games between stores."""
