"""The demo of lesson 19. Its fixed drawings are in `figures`."""

from .demo import LimitSurfaceDemo

__all__ = ["LimitSurfaceDemo"]
