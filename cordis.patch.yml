- insert:
    - id: ultracode
      name: dsh-ultracode
