"""The API's description of itself, generated from the routes' and the messages' own types."""
