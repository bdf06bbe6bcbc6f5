"""Computer players and the coach. Both know only what one seat may see."""
