-- Finds the pieces that nothing reaches, and the enumerators that nothing names.

local usage = require("prune.usage")

local reach = {}

---For each name that some piece declares, the kept pieces that mention it, its own included.
---@alias Mentions table<string, Piece[]>

---Drops each piece that has names, unless a kept one mentions one of them.
---@param pieces Piece[]
---@return Piece[] kept
---@return Mentions
function reach.keep(pieces)
    local declarers, mentions, pending, is_kept = {}, {}, {}, {}
    for _, piece in ipairs(pieces) do
        for _, name in ipairs(piece.names) do
            declarers[name] = declarers[name] or {}
            table.insert(declarers[name], piece)
        end
        is_kept[piece] = piece.is_root or not (piece.names[1] or piece.is_dropped)
        pending[#pending + 1] = is_kept[piece] and piece or nil
    end
    while pending[1] do
        local reader = table.remove(pending)
        for word in pairs(usage.of(reader.text).words) do
            if mentions[word] then
                table.insert(mentions[word], reader)
            elseif declarers[word] then
                mentions[word] = { reader }
                for _, piece in ipairs(declarers[word]) do
                    pending[#pending + 1] = not is_kept[piece] and piece or nil
                    is_kept[piece] = true
                end
            end
        end
    end
    local kept = {}
    for _, piece in ipairs(pieces) do
        piece.is_dropped = not is_kept[piece]
        kept[#kept + 1] = is_kept[piece] and piece or nil
    end
    return kept, mentions
end

---@param piece Piece changed
---@param mentions table<string, integer>
local function trim_enum(piece, mentions)
    local body = usage.of(piece.text).code:match("{(.*)}")
    local parts, is_counted_on = usage.parts(body), false
    for index = #parts, 1, -1 do
        local name = parts[index]:match("^[%w_]+")
        local is_last = not usage.of(piece.text).code:find(",%s*[%w_]")
        if mentions[name] > 1 or is_counted_on or is_last then
            is_counted_on = not parts[index]:find("=")
        elseif piece.text:find("\n    " .. name .. "%f[^%w_]") and piece.text:find("\n}") then
            piece.text = piece.text:gsub("\n    " .. name .. "%f[^%w_][^\n]*", "")
        elseif not piece.text:find("\n") then
            local entry = name .. "%f[^%w_][^,}]-"
            piece.text = piece.text:gsub(entry .. ", ", ""):gsub(", " .. entry .. " }", " }")
        end
    end
end

---Drops the enumerators that nothing mentions, unless the value of a later one depends on them.
---@param pieces Piece[]
function reach.trim_enums(pieces)
    local mentions, enums = {}, {}
    for _, piece in ipairs(pieces) do
        if
            not piece.is_sealed and (piece.text:find("^enum ") or piece.text:find("^typedef enum "))
        then
            enums[#enums + 1] = piece
        end
        for word, count in pairs(usage.of(piece.text).words) do
            mentions[word] = (mentions[word] or 0) + count
        end
    end
    for _, piece in ipairs(enums) do
        trim_enum(piece, mentions)
    end
end

return reach
