date: "2026-12-29"
builds: []
