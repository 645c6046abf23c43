"""The live preview behind `stepthrough serve`."""
