"""Where logs and documents are kept: one contract, with no game or account logic, and two stores."""
