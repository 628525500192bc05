# An agent in another process: it reads one JSON message a line, and answers each "choose".
import json
import random
import sys

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        # All luck comes from this seed, so the same games can be played again.
        luck = random.Random(message["seed"])
        care = message["options"].get("care", 1)
    elif message["type"] == "choose":
        seen = message["observation"]
        deployments = [move for move in message["legal"] if "@" in move] or message["legal"]
        # More units in a held lane collect more bonus points.
        massing = [move for move in deployments if move[-2] in seen["held"]]
        if massing and luck.random() < care:
            answer = {"move": luck.choice(massing), "why": "I hold that lane."}
        else:
            answer = {"move": luck.choice(deployments)}
        print(json.dumps(answer), flush=True)
