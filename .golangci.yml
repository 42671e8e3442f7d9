version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errname
    - errorlint
    - forbidigo
    - gochecknoinits
    - gocritic
    - gocyclo
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    gocyclo:
      min-complexity: 25
    errcheck:
      # Text for a person: there is nowhere left to report that it failed.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    nolintlint:
      require-explanation: true
      require-specific: true
    forbidigo:
      forbid:
        - { pattern: '^time\.(Now|Since|Until)$', msg: "model is told the time" }
    # Imports point one way: cmd → ui → store → model. The compiler forbids the
    # cycles; these rules forbid the detours.
    depguard:
      rules:
        # What model imports is held to the same rule, or I/O would come in through it.
        model-is-pure:
          list-mode: strict
          files:
            - "${base-path}/model/**"
            - "${base-path}/internal/{record,analysis,text}/**"
            - "!${base-path}/internal/analysis/signing/**" # only the store uses it
            - "!${base-path}/internal/text/safejson/**" # likewise the commands
            - "!$test"
          allow:
            - $gostd
            - net/url
            - github.com/agnivade/levenshtein
            - github.com/aymanbagabas/go-udiff
            - github.com/bmatcuk/doublestar/v4
            - github.com/pelletier/go-toml/v2
            - github.com/yuin/goldmark
            - go.yaml.in/yaml/v3
            - golang.org/x/sync/errgroup
            - golang.org/x/text
            - suspec-review/internal/record
            - suspec-review/internal/analysis
            - suspec-review/internal/text
          deny:
            - { pkg: suspec-review/internal/analysis/signing, desc: "it reads keys from disk" }
            - { pkg: crypto/rand, desc: "model is deterministic" }
            - { pkg: math/rand, desc: "model is deterministic" }
            - { pkg: io/ioutil, desc: "model does no I/O" }
            - { pkg: log, desc: "model does no I/O" }
            - { pkg: net, desc: "model does no I/O" }
            - { pkg: os, desc: "model does no I/O" }
            - { pkg: path/filepath, desc: "model's paths have slashes on every platform" }
            - { pkg: syscall, desc: "model does no I/O" }
        store-has-no-screen:
          files: ["${base-path}/store/**", "${base-path}/internal/{disk,index,evidence,locate,importer,discovery,since,related,failure}/**"]
          deny:
            - { pkg: charm.land, desc: "drawing belongs to the console" }
            - { pkg: suspec-review/internal/terminal, desc: "drawing belongs to the console" }
            - { pkg: suspec-review/keymap, desc: "keys belong to the console" }
        only-cmd-imports-ui:
          files: ["$all", "!${base-path}/cmd/**", "!${base-path}/ui/**", "!$test"]
          deny:
            - { pkg: suspec-review/ui, desc: "only cmd starts the console" }
        only-the-backend-does-io:
          files: ["${base-path}/ui/**", "!${base-path}/ui/internal/{backend,panetest}/**", "!$test"]
          deny:
            - { pkg: net, desc: "the console's I/O belongs to ui/internal/backend" }
            - { pkg: os, desc: "the console's I/O belongs to ui/internal/backend" }
            - { pkg: suspec-review/internal/disk, desc: "the console's I/O belongs to ui/internal/backend" }
        only-cmd-reads-flags:
          files: ["$all", "!${base-path}/cmd/**"]
          deny:
            - { pkg: github.com/spf13, desc: "the command line belongs to cmd" }
  exclusions:
    rules:
      - { linters: [forbidigo], path-except: ^model/ }
      - { linters: [forbidigo], path: _test\.go$ }

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
