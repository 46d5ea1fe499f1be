import asyncio
import json
import os
import re
import urllib.request

from tourney import Action, Needs, Refusal, Round, Setup, Strategy, parameter


class Chat(Strategy):
    """Asks a language model for each move, in one conversation a match."""

    needs = Needs.TWO_PLAYERS
    url: str = parameter(help="The address of an OpenAI-compatible server, up to and with /v1.")
    model: str = parameter(help="The model, as that server names it.")
    prompt: str = parameter("Earn as many points as you can.", help="The model's instructions.")
    temperature: float = parameter(1.0, minimum=0, maximum=2)

    def __init__(self, setup: Setup) -> None:
        if not self.url.startswith(("http://", "https://")):
            raise Refusal("set its `url` to the server's address, which starts with http")
        self.own, self.others = setup.action_names
        rules = [
            f"If you play {own} and the other plays {other}, you get {setup.payoff(i, j):g} points."
            for i, own in enumerate(self.own)
            for j, other in enumerate(self.others)
        ]
        system = " ".join(["You play a repeated game with another player.", *rules, self.prompt])
        self.messages = [{"role": "system", "content": system}]
        self.news = ""

    async def act(self) -> Action:
        question = f"{self.news}What is your move? Answer only {' or '.join(self.own)}."
        self.messages.append({"role": "user", "content": question})
        reply = await asyncio.to_thread(self._ask)
        self.messages.append({"role": "assistant", "content": reply})
        named = [name for name in self.own if re.search(rf"\b{re.escape(name)}\b", reply)]
        if len(named) != 1:
            raise ValueError(f"the reply does not name one move: {reply!r}")
        return self.own.index(named[0])

    def observe(self, last: Round) -> None:
        self.news = f"You played {self.own[last.own]} and the other {self.others[last.other]}. "

    def _ask(self) -> str:
        body = {"model": self.model, "messages": self.messages, "temperature": self.temperature}
        request = urllib.request.Request(
            f"{self.url.rstrip('/')}/chat/completions",
            json.dumps({**body, "max_tokens": 16}).encode(),
            {"Content-Type": "application/json"},
        )
        if key := os.environ.get("OPENAI_API_KEY"):
            request.add_unredirected_header("Authorization", f"Bearer {key}")
        with urllib.request.urlopen(request, timeout=60) as response:
            return str(json.load(response)["choices"][0]["message"]["content"])
