apiVersion: v2
name: data
version: 1.0.0
