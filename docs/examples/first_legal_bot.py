"""The smallest bot, for either game: tallyhand simulate scopone --bots "exec:python3 first_legal_bot.py,greedy"."""

import json
import sys

for line in sys.stdin:
    view = json.loads(line)
    print(json.dumps(view["legal"][0]), flush=True)
