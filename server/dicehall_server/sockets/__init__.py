"""WebSockets: two ways to carry frames, and one way to serve what is in them."""
