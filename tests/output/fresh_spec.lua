local Folder = require("folder")

describe("generated/", function()
    it("holds exactly what specs/ gives (if not, run make gen)", function()
        local folder = Folder.new()
        finally(function()
            folder:remove()
        end)
        local _, differences = folder:try([[
            generate --strict "$CHECKOUT"/specs/*.lua
            diff --recursive --brief . "$CHECKOUT/generated"]])
        assert.equal("", differences)
    end)
end)
