checker: check
checker-protocol: kattis
checker-time-limit: 5s
