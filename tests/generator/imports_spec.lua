-- The generator's passes go one way, in the order of the architecture page.

local Folder = require("folder")

local RANKS = { [""] = 1, c = 2, prune = 2, spec = 3, emit = 4, command = 5 }

local function rank_of(module)
    return assert(RANKS[module:match("^(.*)%.") or ""], module .. " is in no known folder")
end

describe("a module of the generator", function()
    local sources = {}
    for _, path in ipairs(Folder.checkout:lines("find gen -name '*.lua'")) do
        if not path:find("^gen/packaging/") and path ~= "gen/spec.d.lua" then
            sources[path:match("^gen/(.*)%.lua$"):gsub("/", ".")] = Folder.checkout:read(path)
        end
    end

    it("imports nothing from a later pass", function()
        assert.matches('require("spec.load")', sources["command.cli"], 1, true)
        for module, source in pairs(sources) do
            for argument in source:gmatch("%f[%w_]require%s*(%b())") do
                local imported = argument:match('^%("(.*)"%)$')
                assert.is_truthy(sources[imported], module .. " imports " .. argument)
                assert.is_true(rank_of(imported) <= rank_of(module), module .. " uses " .. imported)
            end
        end
    end)

    it("names no type of a later pass", function()
        local homes = {}
        for module, source in pairs(sources) do
            for kind, name in source:gmatch("%-%-%-@(%l+) (%u%w*)") do
                homes[name] = (kind == "class" or kind == "alias") and module or homes[name]
            end
        end
        assert.equal("spec.types", homes.Pool)
        for module, source in pairs(sources) do
            for annotation in source:gmatch("%-%-%-@[^\n]*") do
                for name in annotation:gmatch("%f[%w_]%u%w*") do
                    local home = homes[name] or module
                    assert.is_true(rank_of(home) <= rank_of(module), module .. " names " .. name)
                end
            end
        end
    end)

    it("assigns to no field of another", function()
        for module, source in pairs(sources) do
            for name in source:gmatch("local ([%w_]+) = require") do
                local patch = source:match("\n%s*" .. name .. "%.[%w_]+ = ")
                    or source:match("function " .. name .. "[.:][%w_]+")
                assert.is_nil(patch, module)
            end
        end
    end)
end)
