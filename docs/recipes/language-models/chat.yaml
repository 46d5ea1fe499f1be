# How does a language model play against three classics?
plugins: [chat.py]
players:
  - strategy: chat
    name: chat
    params:
      url: ADDRESS
      model: MODEL
      prompt: Earn as many points as you can.
  - tit-for-tat
  - defector
  - grudger
pairings: {rows: [chat], columns: [tit-for-tat, defector, grudger]}
rounds: 10
repetitions: 5
slow: {max_calls: 500}
