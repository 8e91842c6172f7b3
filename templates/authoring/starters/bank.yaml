# Every other YAML file in this folder is a question or a sheet.
title: My questions
order: []                     # questions' names, without .yaml; any not listed follow by name
