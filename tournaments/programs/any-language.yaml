# How do a player in R and one in the shell fare against three bundled strategies?
repetitions: 10
players:
  - {name: generous, command: [Rscript, generous.R]}
  - {name: mirror, command: [sh, tit-for-tat.sh]}
  - defector
  - grudger
  - win-stay-lose-shift
