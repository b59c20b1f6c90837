pytest_plugins = ["shardlab"]
