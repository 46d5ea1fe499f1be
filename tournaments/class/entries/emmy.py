"""The same strategy as Ben's, in other words."""

from tourney import COOPERATE, Round, Strategy


class TitForTat(Strategy):
    reply = COOPERATE

    def act(self) -> int:
        return self.reply

    def observe(self, last: Round) -> None:
        self.reply = last.other
