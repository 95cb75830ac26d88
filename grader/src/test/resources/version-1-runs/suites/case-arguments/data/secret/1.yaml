args: [""]
output_validator_args: [space_change_sensitive]
