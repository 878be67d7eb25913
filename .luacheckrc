std = "lua53"
max_line_length = 100
color = false

-- A spec sets globals for the generator to read.
local spec = { read_globals = { "task" }, allow_defined = true, ignore = { "131" } }
files["specs"] = spec
files["**/specs/**"] = spec
files["examples"] = spec
files["tests/output/programs"] = spec
files["tests/platforms/programs"] = spec
files["gen/spec.d.lua"] = { allow_defined = true, ignore = { "131" }, unused_args = false }
files["tests/**/*_spec.lua"] = { std = "+busted" }
