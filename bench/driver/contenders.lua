-- What a suite is made of: tables, whose rows are comparisons between commands that print a figure.

local peers = require("peers")

---@class Contender
---@field label string its column
---@field command string prints its figure last, lower being better, after any "NAME: NUMBER" notes
---@field peer? Peer

---@class Comparison
---@field name string as in WORKLOADS
---@field title string
---@field unit string
---@field contenders Contender[] ratios are to the first
---@field exact? boolean one round is enough
---@field charted_note? string gets a panel of its own

---@class Section
---@field title string
---@field comparisons Comparison[]

local contenders = {}

---@param name string a program that bench/build.mk builds
---@return string # a command that takes a workload's name
function contenders.program(name)
    return ('"$BUILD/bench/%s" '):format(name)
end

---@param program string ours
---@param workload string
---@return Contender[] # poolgen, then every peer that has the workload
function contenders.with_peers(program, workload)
    local list = { { label = "poolgen", command = program .. workload } }
    for _, peer in ipairs(peers) do
        if (" " .. peer.workloads .. " "):find(" " .. workload .. " ", 1, true) then
            local command = peer.command .. " " .. workload
            table.insert(list, { label = peer.label, command = command, peer = peer })
        end
    end
    return list
end

---@param name string
---@param title string
---@param unit string
---@param list Contender[]
---@return Comparison
function contenders.compare(name, title, unit, list)
    return { name = name, title = title, unit = unit, contenders = list }
end

---@param program string ours
---@param name string
---@param title string
---@param unit string
---@return Comparison
function contenders.workload(program, name, title, unit)
    return contenders.compare(name, title, unit, contenders.with_peers(program, name))
end

return contenders
