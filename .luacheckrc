std = "lua53"
max_line_length = 100

-- A spec sets globals for the generator to read.
local spec = { read_globals = { "task" }, allow_defined = true, ignore = { "131" } }
files["specs"] = spec
files["examples"] = spec
files["**/specs/**"] = spec
files["tests/**/*_spec.lua"] = { std = "+busted" }
files["tests/support"] = { std = "+busted" }
