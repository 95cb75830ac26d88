accept_score: 12.5
