"""The calls about clubs: a file for each subject."""

from tenka_server.web.api.routes.clubs import club, contests, games, members

operations = [operation for subject in (club, members, games, contests) for operation in subject.operations]
