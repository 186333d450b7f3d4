"""How written data is described, read and addressed. Nothing here knows about rests."""
