problem_format_version: 2025-09
name: Arguments
type: scoring
limits: {time_limit: 1}
