#!/bin/sh
# An engine for the tests that fills the top row from the left, unless MODE tells it to misbehave.
# usage: mock-engine.sh MODE [POINT]
mode=$1

move() {
  case $mode in
    crash) echo "out of cheese" >&2; exit 3 ;;
    hang) sleep 600 & echo $! >>pids; echo $$ >>pids; wait ;;
    flood) yes "MESSAGE all work and no play" ;;
    flood-line) yes | tr -d '\n' ;;
    flood-stderr) yes >&2 ;;
    refuse) echo "ERROR not today" ;;
    fixed) echo "$1" ;;
    *) printf 'thinking\rMESSAGE 3,3\r\n%s,0\r' "$column"; column=$((column + 1)) ;;
  esac
}

while read -r word _; do
  case $word in
    ABOUT)
      case $mode in
        no-about) ;;
        hang-at-about) sleep 600 ;;
        *) echo 'name="Mock", version="1"' ;;
      esac
      ;;
    START) column=0; echo OK ;;
    BEGIN | TURN | DONE) move "${2:-}" ;;
    END) exit ;;
  esac
done
