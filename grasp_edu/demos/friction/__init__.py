"""The demo of lesson 19 is in `demo`, and its fixed drawings are in `figures`."""
