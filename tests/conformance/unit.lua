-- Prints the one unit that holds the tests.
--
--   unit.lua FILE...
--
-- A test between `#if ON_SYSTEM` and the next directive is not compiled elsewhere. An empty one
-- stands in for it there, so that it is still skipped by name.

for _, path in ipairs(arg) do
    print(('#include "%s"'):format(path))
    local system
    local file = assert(io.open(path))
    for line in file:read("a"):gsub("\nTEST%(%s+", "\nTEST("):gmatch("[^\n]+") do
        if line:find("^#if") or line:find("^#e") then
            system = line:match("^#if (ON_%u+)$")
        end
        local name = system and line:match("^TEST%(([%w_]+)")
        if name then
            print(("#if !%s\nTEST(%s, %s) {}\n#endif"):format(system, name, system))
        end
    end
    file:close()
end
