#!/bin/sh
# Tit For Tat: cooperates, and then repeats the opponent's last move.
while read -r word mine theirs rest; do
  case $word in
    match) next=C ;;
    played) next=$theirs ;;
    move) echo "$next" ;;
  esac
done
