// Nothing: this times start-up and exit.
