-- The small project of the build integration page, taken from the page itself.

local manual = require("manual")

local project = { OUTPUT = "49 from a pool of 2\n" }

function project.sample(title)
    return manual.sample("docs/build-integration.md", title)
end

-- Writes the sources, and the named build file if there is one, into `dir`.
function project.write(folder, dir, build_file)
    folder:run(("mkdir -p '%s'"):format(dir))
    for _, name in ipairs({ "squares.lua", "main.c", build_file }) do
        folder:write(dir .. "/" .. name, project.sample(name))
    end
end

return project
