# Each runs once for all the files, since every run reads the whole repository.
# pre-commit puts the files after `args`, and `--` keeps a name such as -x.yaml from being read as a flag.
- id: wardpack
  name: wardpack
  description: Checks the staged manifests, charts and kustomizations.
  entry: bootstrap/wardpack.mjs check --within .
  args: [--]
  language: script
  files: &files (?i)\.(ya?ml|json|tpl|jsonnet|libsonnet|env|sourceignore)$|(^|/)Kustomization$
  require_serial: true

- id: wardpack-fix
  name: wardpack --fix
  description: Applies the safe fixes to the staged manifests, and reports the rest.
  entry: bootstrap/wardpack.mjs check --within . --fix
  args: [--]
  language: script
  files: *files
  require_serial: true

- id: wardpack-system
  name: wardpack
  description: Checks the staged manifests, charts and kustomizations with the wardpack on PATH.
  entry: wardpack check --within .
  args: [--]
  language: system
  files: *files
  require_serial: true
