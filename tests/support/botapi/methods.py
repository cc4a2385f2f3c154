"""The Bot API's methods: `send_message` here answers `sendMessage`."""

import io
import json
import re
import time

from tests.support.botapi.chats import BOT, Upload
from tests.support.botapi.errors import bad_request, conflict
from tests.support.botapi.text import MAX_CAPTION, MAX_TEXT, render

MEGABYTE = 1024 * 1024
SECONDS_TO_ANSWER = 10
_GIFTS = "unlimited_gifts limited_gifts unique_gifts premium_subscription gifts_from_channels"
_MEMBER_RIGHTS = (
    "send_messages send_audios send_documents send_photos send_videos send_video_notes "
    "send_voice_notes send_polls send_other_messages add_web_page_previews react_to_messages "
    "edit_tag change_info invite_users pin_messages manage_topics"
)
_ADMIN_RIGHTS = (
    "manage_chat delete_messages manage_video_chats restrict_members promote_members change_info "
    "invite_users post_stories edit_stories delete_stories pin_messages"
)
_LOOKS = {"text", "style", "icon_custom_emoji_id"}
_RIGHT_TO_SEND = {"text messages": "messages", "documents": "documents", "photos": "photos"}


class Parameters(dict):
    """A form sends everything as text, and a JSON body does not."""

    def value(self, name, default=None):
        given = self.get(name, default)
        try:
            return json.loads(given) if isinstance(given, str) else given
        except ValueError:
            raise bad_request(f"can't parse {name} JSON object") from None

    def flag(self, name):
        return str(self.get(name)).lower() in ("true", "yes", "1")


class Methods:
    def __init__(self, api):
        self._api = api

    def get_me(self, given):
        reads_all = not self._api.privacy_mode
        return BOT.json() | {"can_join_groups": True, "can_read_all_group_messages": reads_all}

    def get_updates(self, given):
        return self._api.updates.get(
            given.value("offset", 0),
            given.value("limit", 100),
            given.value("timeout", 0),
            given.value("allowed_updates"),
        )

    def get_webhook_info(self, given):
        updates = self._api.updates
        return {
            "url": updates.webhook,
            "has_custom_certificate": False,
            "pending_update_count": len(updates.queue),
        } | ({"allowed_updates": updates.allowed} if updates.allowed else {})

    def set_webhook(self, given):
        self._api.updates.webhook = given.get("url", "")
        self._api.updates.end_poll(conflict("terminated by setWebhook request"))
        return True

    def delete_webhook(self, given):
        self._api.updates.webhook = ""
        if given.flag("drop_pending_updates"):
            self._api.updates.queue.clear()
        return True

    def get_chat(self, given):
        chat = self._chat(given)
        found = chat.json() | {"accent_color_id": 0, "max_reaction_count": 11}
        found["accepted_gift_types"] = dict.fromkeys(_GIFTS.split(), False)
        if not chat.private:
            found["permissions"] = _rights(_MEMBER_RIGHTS)
        return found | ({"pinned_message": chat.pinned.json()} if chat.pinned else {})

    def get_chat_member(self, given):
        chat, user_id = self._chat(given), given.value("user_id")
        if user_id == BOT.id:
            return standing(chat)
        if chat.migrated_to:
            chat.check_write()
        if user_id not in chat.members:
            raise bad_request("member not found")
        return {"status": "member", "user": chat.members[user_id].json()}

    def send_chat_action(self, given):
        chat = self._chat(given)
        chat.check_write()
        if self._api.actions_reveal_blocks:
            chat.check_welcome()
        return True

    def send_message(self, given):
        return self._send(given, "text messages", _text(given, "message is too long"))

    def send_document(self, given):
        document = _upload(given, "document")
        return self._send(given, "documents", _caption(given), document=document)

    def send_photo(self, given):
        photo = _upload(given, "photo")
        _check_photo(photo.data)
        return self._send(given, "photos", _caption(given), photo=photo)

    def edit_message_text(self, given):
        message = self._editable(given)
        if message.document or message.photo:
            raise bad_request("there is no text in the message to edit")
        return _edit(message, _text(given, "MESSAGE_TOO_LONG"), given)

    def edit_message_caption(self, given):
        message = self._editable(given)
        if not (message.document or message.photo):
            raise bad_request("there is no caption in the message to edit")
        return _edit(message, _caption(given), given)

    def edit_message_reply_markup(self, given):
        message = self._editable(given)
        return _edit(message, message.body, given)

    def delete_message(self, given):
        self._message(given, "delete").deleted = True
        return True

    def pin_chat_message(self, given):
        message = self._message(given, "pin")
        if not message.chat.private and message.chat.state != "administrator":
            raise bad_request("not enough rights to manage pinned messages in the chat")
        message.chat.pinned = message
        return True

    def answer_callback_query(self, given):
        tap = self._api.taps.get(str(given.get("callback_query_id")))
        if not tap or tap.answered_at or time.monotonic() - tap.made_at > SECONDS_TO_ANSWER:
            raise bad_request(
                "query is too old and response timeout expired or query ID is invalid"
            )
        if len(given.get("text", "")) > 200:
            raise bad_request("MESSAGE_TOO_LONG")
        tap.text, tap.alert = given.get("text", ""), given.flag("show_alert")
        tap.answered_at = time.monotonic()
        return True

    def set_my_commands(self, given):
        commands = given.value("commands", [])
        if len(commands) > 100:
            raise bad_request("BOT_COMMANDS_TOO_MUCH")
        for command in commands:
            if not re.fullmatch(r"[a-z0-9_]{1,32}", command["command"]):
                raise bad_request("BOT_COMMAND_INVALID")
            if not 1 <= len(command["description"]) <= 256:
                raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
        if "chat_id" in (scope := given.value("scope", {})):
            self._chat(scope)
        self._api.menu = {command["command"]: command["description"] for command in commands}
        return True

    def get_my_commands(self, given):
        return [{"command": name, "description": text} for name, text in self._api.menu.items()]

    def _chat(self, given):
        if not given.get("chat_id"):
            raise bad_request("chat_id is empty")
        chat = next((c for c in self._api.chats if str(c.id) == str(given["chat_id"])), None)
        if not chat:
            raise bad_request("chat not found")
        chat.check_read()
        return chat

    def _message(self, given, verb):
        chat = self._chat(given)
        chat.check_write()
        if message := chat.find(given.value("message_id")):
            return message
        raise bad_request(f"message to {verb} not found")

    def _editable(self, given):
        message = self._message(given, "edit")
        if message.sender != BOT or (message.markup and not message.keyboard):
            raise bad_request("message can't be edited")
        self._api.flood.spend(message.chat)
        return message

    def _send(self, given, content, body, **files):
        chat = self._chat(given)
        topic = chat.check_send(content, given.value("message_thread_id"))
        reply = given.value("reply_parameters") or {
            "message_id": given.value("reply_to_message_id"),
            "allow_sending_without_reply": given.flag("allow_sending_without_reply"),
        }
        reply_to = chat.find(reply["message_id"])
        if reply["message_id"] and not reply_to and not reply.get("allow_sending_without_reply"):
            raise bad_request("message to be replied not found")
        markup = _markup(given)
        self._api.flood.spend(chat)
        return chat.add(
            BOT,
            body,
            topic=reply_to.topic if reply_to and not topic else topic,
            reply_to=reply_to,
            markup=markup,
            silent=given.flag("disable_notification"),
            previews=not files and not given.value("link_preview_options", {}).get("is_disabled"),
            **files,
        ).json()


def standing(chat):
    """The bot as a member of the chat."""
    status = {"blocked": "kicked", "never_started": "member", "deactivated": "member"}
    found = {"status": status.get(chat.state, chat.state), "user": BOT.json()}
    if found["status"] == "kicked":
        return found | {"until_date": 0}
    if found["status"] == "administrator":
        return found | _rights(_ADMIN_RIGHTS) | {"can_be_edited": False, "is_anonymous": False}
    if found["status"] == "member" and chat.forbids:
        denied = {f"can_send_{_RIGHT_TO_SEND[content]}": False for content in chat.forbids}
        found |= {"status": "restricted", "is_member": True, "until_date": 0}
        return found | _rights(_MEMBER_RIGHTS) | denied
    return found


def _rights(names):
    return {f"can_{name}": True for name in names.split()}


def _text(given, too_long):
    if not given.get("text"):
        raise bad_request("message text is empty")
    body = render(given["text"], given.get("parse_mode"))
    if not body.text.strip():
        raise bad_request("text must be non-empty")
    if len(body.text) > MAX_TEXT:
        raise bad_request(too_long)
    return body


def _caption(given):
    body = render(given.get("caption", ""), given.get("parse_mode"))
    if len(body.text) > MAX_CAPTION:
        raise bad_request("message caption is too long")
    return body


def _upload(given, name):
    file = given.get(name)
    if isinstance(file, str):
        file = given.get(file.removeprefix("attach://"))
    if not isinstance(file, Upload):
        raise bad_request(f"there is no {name} in the request")
    if not file.data:
        raise bad_request("file must be non-empty")
    return file


def _check_photo(data):
    from PIL import Image

    if len(data) > 10 * MEGABYTE:
        raise bad_request(f"file of size {len(data)} bytes is too big for a photo")
    try:
        short, long = sorted(Image.open(io.BytesIO(data)).size)
    except OSError:
        raise bad_request("IMAGE_PROCESS_FAILED") from None
    if short + long > 10_000 or long > 20 * short:
        raise bad_request("PHOTO_INVALID_DIMENSIONS")


def _markup(given):
    markup = given.value("reply_markup")
    if not markup:
        return None
    if "inline_keyboard" not in markup:
        if len(markup.get("input_field_placeholder", "")) > 64:
            raise bad_request("REPLY_MARKUP_INVALID")
        return markup
    rows = [row[:8] for row in markup["inline_keyboard"] if row]
    buttons = [button for row in rows for button in row]
    if len(buttons) > 100:
        raise bad_request("reply markup is too long")
    for button in buttons:
        if not button.get("text") or not any(button[key] for key in button.keys() - _LOOKS):
            raise bad_request(
                "can't parse inline keyboard button: "
                "Text buttons are unallowed in the inline keyboard"
            )
        if len(button.get("callback_data", "").encode()) > 64:
            raise bad_request("BUTTON_DATA_INVALID")
    return {"inline_keyboard": rows} if rows else None


def _edit(message, body, given):
    markup = _markup(given)
    if markup and "inline_keyboard" not in markup:
        raise bad_request("inline keyboard expected")
    if (body, markup) == (message.body, message.markup):
        raise bad_request(
            "message is not modified: specified new message content and reply markup are exactly "
            "the same as a current content and reply markup of the message"
        )
    message.body, message.markup = body, markup
    message.edits += 1
    return message.json()
