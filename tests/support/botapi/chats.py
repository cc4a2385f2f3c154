"""People, chats and messages, as the server keeps them."""

import time
from dataclasses import dataclass, field

from tests.support.botapi.errors import bad_request, forbidden
from tests.support.botapi.text import Rendered


@dataclass(frozen=True)
class User:
    id: int
    first_name: str
    username: str | None = None
    is_bot: bool = False

    def json(self):
        return {name: value for name, value in vars(self).items() if value is not None}


BOT = User(7000000001, "Approvals", "approvals_test_bot", is_bot=True)
APPROVER = User(1001, "Approver", "approver")
COLLEAGUE = User(1002, "Colleague")
STRANGER = User(1003, "Stranger", "stranger")
ANONYMOUS_ADMIN = User(1087968824, "Group", "GroupAnonymousBot", is_bot=True)


@dataclass(eq=False)
class Chat:
    """Set `state`, `forbids`, `topics` or `closed_topics` to break the route without a word.

    `state` is the bot's standing. In a private chat: member, never_started, blocked, deactivated.
    In a group: member, administrator, kicked, left.
    """

    id: int
    type: str
    title: str
    state: str = "member"
    forbids: set[str] = field(default_factory=set)
    """Any of "text messages", "documents" and "photos"."""
    topics: set[int] = field(default_factory=set)
    closed_topics: set[int] = field(default_factory=set)
    is_forum: bool = False
    migrated_to: int | None = None
    members: dict[int, User] = field(default_factory=dict)
    messages: list["ChatMessage"] = field(default_factory=list, repr=False)
    pinned: "ChatMessage | None" = field(default=None, repr=False)

    @property
    def private(self):
        return self.type == "private"

    def json(self):
        named = {"first_name" if self.private else "title": self.title}
        return {"id": self.id, "type": self.type, **named} | (
            {"is_forum": True} if self.is_forum else {}
        )

    def check_read(self):
        if self.type in ("supergroup", "channel") and self.state == "kicked":
            raise forbidden(f"bot was kicked from the {self.type} chat")

    def check_write(self):
        """The check that even a chat action passes through."""
        if self.migrated_to:
            raise bad_request(
                "group chat was upgraded to a supergroup chat", migrate_to_chat_id=self.migrated_to
            )
        refusals = {
            "deactivated": "user is deactivated",
            "kicked": f"bot was kicked from the {self.type} chat",
            "left": f"bot is not a member of the {self.type} chat",
        }
        if self.state in refusals:
            raise forbidden(refusals[self.state])

    def check_welcome(self):
        if self.state == "never_started":
            raise forbidden("bot can't initiate conversation with a user")
        if self.state == "blocked":
            raise forbidden("bot was blocked by the user")

    def check_send(self, content, thread):
        """The topic that a message of this kind would land in."""
        self.check_write()
        self.check_welcome()
        if self.type == "channel" and self.state != "administrator":
            raise bad_request("need administrator rights in the channel chat")
        if thread and self.is_forum and thread not in self.topics:
            raise bad_request("message thread not found")
        if content in self.forbids:
            raise bad_request(f"not enough rights to send {content} to the chat")
        if thread in self.closed_topics and self.state != "administrator":
            raise bad_request("TOPIC_CLOSED")
        return thread if self.is_forum else None

    def find(self, message_id):
        return next((m for m in self.messages if m.id == message_id and not m.deleted), None)

    def add(self, sender, body, **details):
        # Ids start past those of topics, which are the ids of their first messages.
        message = ChatMessage(self, len(self.messages) + 100, sender, body, **details)
        self.messages.append(message)
        return message


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes = field(repr=False)


@dataclass(eq=False, repr=False)
class ChatMessage:
    """One message. It is live: an edit changes this same object."""

    chat: Chat
    id: int
    sender: User
    body: Rendered
    topic: int | None = None
    reply_to: "ChatMessage | None" = None
    markup: dict | None = None
    document: Upload | None = None
    photo: Upload | None = None
    silent: bool = False
    previews: bool = False
    extra: dict = field(default_factory=dict)
    date: float = field(default_factory=time.time)
    edits: int = 0
    deleted: bool = False

    @property
    def text(self):
        """The text, or a file's caption."""
        return self.body.text

    @property
    def tappable(self):
        """Every command, link, mention and tag in the text."""
        return self.body.tappable

    @property
    def commands(self):
        return self.body.marked("bot_command")

    @property
    def keyboard(self):
        return (self.markup or {}).get("inline_keyboard", [])

    @property
    def buttons(self):
        """The labels, row after row."""
        return [button["text"] for row in self.keyboard for button in row]

    def json(self, nested=False):
        found = {"message_id": self.id, "date": int(self.date), "chat": self.chat.json()}
        found |= {"from": self.sender.json(), **self.extra, **self._content()}
        if self.keyboard:
            found["reply_markup"] = {"inline_keyboard": self.keyboard}
        if self.edits:
            found["edit_date"] = int(time.time())
        if self.topic:
            found |= {"message_thread_id": self.topic, "is_topic_message": True}
        if self.reply_to and not nested:
            found["reply_to_message"] = self.reply_to.json(nested=True)
        elif self.topic and not nested:
            found["reply_to_message"] = self._topic_creation()
        return found

    def _content(self):
        entities = [entity.json(self.text) for entity in self.body.entities]
        file = {"file_id": f"file{self.id}", "file_unique_id": f"unique{self.id}"}
        if self.document:
            found = {"document": file | {"file_name": self.document.name}}
        elif self.photo:
            found = {"photo": [file | {"width": 1, "height": 1}]}
        else:
            found = {"text": self.text, "entities": entities}
            return {name: value for name, value in found.items() if value}
        return found | ({"caption": self.text, "caption_entities": entities} if self.text else {})

    def _topic_creation(self):
        return {
            "message_id": self.topic,
            "message_thread_id": self.topic,
            "date": 1,
            "chat": self.chat.json(),
            "from": APPROVER.json(),
            "forum_topic_created": {"name": "Approvals", "icon_color": 7322096},
        }

    def __repr__(self):
        notes = [f"#{self.id} {self.sender.first_name}"]
        notes += ["silent"] * self.silent + ["edited"] * bool(self.edits)
        notes += [f"reply to #{self.reply_to.id}"] if self.reply_to else []
        notes += [f"file {file.name}" for file in (self.document, self.photo) if file]
        rows = [" ".join(f"[{button['text']}]" for button in row) for row in self.keyboard]
        return "\n".join(filter(None, [f"--- {', '.join(notes)}", self.text, *rows]))
