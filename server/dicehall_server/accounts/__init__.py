"""Who a player is: guests, their tokens, and what they keep between matches."""
