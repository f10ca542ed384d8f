"""On a server's PYTHONPATH, this does for Pig what a line in games.py would, in each of its processes."""

from dicehall_engine import GAMES
from tests.engine.pig.game import Pig

GAMES["pig"] = Pig()
