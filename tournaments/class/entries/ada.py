"""A tourney class: defects only after two defections in a row."""

from tourney import COOPERATE, DEFECT, Round, Strategy


class Patient(Strategy):
    def act(self, history: list[Round]) -> int:
        return DEFECT if [last.other for last in history[-2:]] == [DEFECT, DEFECT] else COOPERATE
