version: v2
lint:
  use:
    - STANDARD
    - COMMENT_FIELD
    - COMMENT_MESSAGE
    - COMMENT_RPC
    - COMMENT_SERVICE
    - COMMENT_ENUM
    - COMMENT_ENUM_VALUE
    - COMMENT_ONEOF
breaking:
  use:
    - FILE
  # The baseline has no go_package. Whoever generated Go from it named a package with an M flag,
  # which wins over the option. Remove this when the baseline is rebuilt.
  except:
    - FILE_SAME_GO_PACKAGE
