-- A scratch folder with the programs of programs/ and their pools.

local Folder = require("folder")

local Programs = {}

function Programs.new()
    local folder = Folder.new()
    folder:run('cp "$CHECKOUT"/tests/platforms/programs/* .; generate *.lua')
    return folder
end

return Programs
