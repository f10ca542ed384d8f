"""The checks of `dicehall doctor`. They only read, and reach only what the operator named."""
