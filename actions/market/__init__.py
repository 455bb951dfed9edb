"""The Market: listing a Bacterium at a fixed Price, bidding, and drawing the Buyer."""
