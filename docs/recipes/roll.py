import json
import shutil
import subprocess


class RulesError(Exception):
    pass


def call(server, method, **request):
    server.stdin.write(json.dumps({"method": method, **request}) + "\n")
    server.stdin.flush()
    reply = json.loads(server.stdout.readline())
    if "error" in reply:
        raise RulesError(reply["error"]["message"])
    return reply["result"]


command = [shutil.which("dicewright"), "serve", "nexus"]
with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as server:
    climb = {"actor": {"ranks": {"Athletics": "Focused"}}, "skill": "Athletics", "dc": 15}

    for chance in call(server, "odds", rule="skillCheck", input=climb)["values"]:
        print(f"{chance['value']}: {chance['p']:.0%}")

    try:
        call(server, "run", rule="skillCheck", input={**climb, "dc": "hard"})
    except RulesError as error:
        print(error)

    result = call(server, "run", rule="skillCheck", input=climb, seed=7)
    print(call(server, "explain", result=result)["text"])
