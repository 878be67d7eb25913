-- What a suite is made of: comparisons, each between commands that print a figure.

local peers = require("peers")

---@class Contender
---@field label string
---@field command string prints its figure last, lower being better, after any "NAME: NUMBER" notes
---@field peer? Peer

---One of `faster`, `within` and `limit` is set.
---@class Goal
---@field subject? string a contender's label; the first contender by default
---@field versus? string a contender's label
---@field note? string compare this note, not the figures
---@field faster? number the other's figure is at least this many times the subject's
---@field within? number the subject's figure is at most this many times the other's
---@field limit? number the subject's figure is at most this

---@class Comparison
---@field name string as in WORKLOADS
---@field title string
---@field unit string
---@field contenders Contender[] ratios are to the first
---@field goals? Goal[]

local contenders = {}

contenders.POOLGEN = '"$BUILD/bench/poolgen" '

---@param workload string
---@param ours? string our command, if it is not the usual one
---@return Contender[] # poolgen, then every peer that has the workload
function contenders.with_peers(workload, ours)
    local list = { { label = "poolgen", command = ours or contenders.POOLGEN .. workload } }
    for _, peer in ipairs(peers) do
        if peer.workloads:find("%f[%w]" .. workload .. "%f[%W]") then
            local command = peer.command .. " " .. workload
            table.insert(list, { label = peer.label, command = command, peer = peer })
        end
    end
    return list
end

return contenders
