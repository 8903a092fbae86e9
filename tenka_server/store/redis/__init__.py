"""The store that several relays share: one Redis server, a Sentinel group or a Cluster.

It speaks to Redis through hiredis alone. A pooled client takes a connection for each command in flight and resends
after a lost reply, where a log needs one ordered pipeline and never a second try at what may have been stored.
"""
