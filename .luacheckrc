std = "luajit"
include_files = { "bindings/lua/**/*.lua", "examples/love/*.lua" }
files["examples/love"] = { std = "luajit+love" }
