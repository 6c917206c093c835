description: Every rule of the pack. This is the module that "wardpack check" runs.
rules: [all]
