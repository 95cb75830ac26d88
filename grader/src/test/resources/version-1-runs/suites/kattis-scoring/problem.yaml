name: Scoring
type: scoring
