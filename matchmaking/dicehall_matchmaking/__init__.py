"""Queues of waiting players, and the matchmaker that takes full tables from them.

This package serves Dicehall's server and exports nothing.
"""
