# Which of a class's entries does best, among themselves and against three classics?
players:
  - files: entries/*.py
  - tit-for-tat
  - defector
  - random
rounds: 200
repetitions: 20
budget: {seconds: 5, match_seconds: 1}
